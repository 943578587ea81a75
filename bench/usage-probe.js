// Preloaded into the bot, so that its CPU time and memory are read in the same way on every system.
process.on("message", () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, rssMiB: process.memoryUsage.rss() / 2 ** 20 });
});
process.on("disconnect", () => process.kill(process.pid, "SIGTERM"));
process.channel.unref();
