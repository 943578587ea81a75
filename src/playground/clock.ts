/** Runs at the real clock's pace, a whole number of seconds apart, so that its seconds begin when node-cron's do. */
export class Clock {
  offset = 0;
  now = (): number => Date.now() + this.offset;

  /** Afterwards it reads `time`, or less than a second more. */
  moveTo(time: number): void {
    this.offset = Math.ceil((time - Date.now()) / 1000) * 1000;
  }
}
