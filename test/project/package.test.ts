import { expect, test } from "vitest";
import { read } from "./files.ts";

const locked = Object.entries(JSON.parse(read("package-lock.json")).packages).filter(([path]) => path);

test("the lockfile works with any registry", () => {
  expect(locked.filter(([, { resolved }]) => resolved).map(([path]) => path)).toEqual([]);
});

test("no runtime dependency compiles or downloads anything when it is installed", () => {
  expect(locked.filter(([, { dev, hasInstallScript }]) => hasInstallScript && !dev).map(([path]) => path)).toEqual([]);
});
