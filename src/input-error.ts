/** A request that can't be met. The message is safe to show to the person or the model, and says what would work. */
export class InputError extends Error {
  override name = "InputError";
}
