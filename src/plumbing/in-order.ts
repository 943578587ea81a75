/** Returns a function that runs work with the same key one piece after another, even if an earlier piece fails. */
export function inOrderByKey(): (key: string, work: () => Promise<void>) => Promise<void> {
  const lastOf = new Map<string, Promise<void>>();
  return (key, work) => {
    const result = lastOf.get(key)?.then(work, work) ?? work();
    lastOf.set(key, result);
    return result.finally(() => {
      if (lastOf.get(key) === result) lastOf.delete(key);
    });
  };
}
