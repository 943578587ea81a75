import { z } from "zod";
import { ToolError } from "../tool-error.ts";
import { defineTool } from "./tool.ts";

/** The turn sees this call and sends the file, since only a message can carry a PDF. */
export const openAttachment = defineTool({
  name: "open_attachment",
  description:
    "Opens a file that was shared earlier in this thread or DM. " +
    "Use it when the request needs a file that is only named. It comes in the next message.",
  input: z.strictObject({ id: z.string().max(40) }),
  step: (_, { t }) => ({ title: t("step.open") }),
  async run(_, { task }) {
    if (task) throw new ToolError("A scheduled task can open only the file that it came with, in the editor.");
    return "See the next message.";
  },
});
