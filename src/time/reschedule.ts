// Every way to change a schedule.
export { inStep } from "./change/in-step.ts";
export { moveOccurrence } from "./change/move-occurrence.ts";
export { moveToZone } from "./change/move-to-zone.ts";
export { pause, resume, skipDates } from "./change/pause.ts";
export { reschedule } from "./change/reschedule.ts";
export { shiftSchedule } from "./change/shift.ts";
