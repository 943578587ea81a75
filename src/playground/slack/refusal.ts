import { z } from "zod";

/** An `ok: false` answer that the state of the workspace causes, such as an archived channel. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, detail = code) {
    super(detail);
    this.code = code;
  }
}

/** An `ok: false` answer that a correct app never gets. */
export class Violation extends Refusal {}

export function check<T>(schema: z.ZodType<T>, value: unknown, code = "invalid_arguments"): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new Violation(code, z.prettifyError(result.error));
  return result.data;
}
