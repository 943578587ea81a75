// The SDKs fall back to these, and no test may reach a real service.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC_|SLACK_|NUDGE_|DATABASE_URL$)/.test(name)) delete process.env[name];
}
