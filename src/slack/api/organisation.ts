import type { WebClient } from "@slack/web-api";
import type { Identity } from "./client.ts";
import { toPostError } from "./errors.ts";

/** The workspaces that an admin has added an org-wide install to. A refusal throws, or every group would seem empty. */
export async function listWorkspaces(client: WebClient): Promise<string[]> {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.auth.teams.list({ cursor }).catch((error) => Promise.reject(toPostError(error)));
    ids.push(...(page.teams ?? []).flatMap(({ id }) => id ?? []));
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
  return ids;
}

/**
 * For the methods that need `team_id` under an org-wide token, such as those for user groups.
 * An id doesn't say which workspace has it, so each is asked in turn until `find` gives a result.
 */
export async function findInWorkspaces<Found>(
  client: WebClient,
  { isOrgWide }: Identity,
  find: (team_id: string | undefined) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const id of isOrgWide ? await listWorkspaces(client) : [undefined]) {
    const found = await find(id);
    if (found) return found;
  }
  return undefined;
}

/** The workspace of someone in the organisation, which a stream must name. */
export async function workspaceOf(client: WebClient, { isOrgWide, teamId }: Identity, user: string): Promise<string> {
  const found = isOrgWide ? (await client.users.info({ user })).user : undefined;
  return [found?.team_id, ...(found?.enterprise_user?.teams ?? [])].find((id) => id?.startsWith("T")) ?? teamId;
}
