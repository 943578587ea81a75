import type { WebClient } from "@slack/web-api";
import type { Keyv } from "keyv";
import { LRUCache } from "lru-cache";
import type { Db } from "../../db/tables.ts";
import { InputError } from "../../messages/input-error.ts";
import { PostError } from "../../outbox/poster.ts";
import { type Channel, type Directory, type Group, type Person, styleOf } from "../../people/directory.ts";
import { DEFAULT_SETTINGS, readSettings } from "../../people/settings.ts";
import type { ThreadSince } from "../../place.ts";
import { HOUR, MINUTE, SECOND } from "../../plumbing/durations.ts";
import { oneLine, storable } from "../../plumbing/text.ts";
import { restyle } from "../../reminders/restyle.ts";
import { isZone, zoneName } from "../../time/zone/zone.ts";
import { withPlainLinks, withPlainNames } from "../markup.ts";
import type { Identity } from "./client.ts";
import { toPostError, unlessRefused } from "./errors.ts";
import { findInWorkspaces } from "./organisation.ts";
import { readMessages } from "./reading/messages.ts";

type Profile = Omit<Person, "settings" | "style">;

/** The fields that `users.info` and `user_change` share. */
export interface SlackUser {
  id?: string;
  team_id?: string;
  name?: string;
  tz?: string;
  locale?: string;
  deleted?: boolean;
  is_bot?: boolean;
  is_admin?: boolean;
  is_restricted?: boolean;
  is_stranger?: boolean;
  enterprise_user?: { enterprise_id?: string };
  profile?: { display_name?: string; real_name?: string };
}

/** `user_change` keeps a profile fresh. The expiry covers a change made while the bot was down. */
const PROFILE_TTL = HOUR;

/** Undefined for a group that is gone. No other refusal may pass for that, or its reminder would reach nobody. */
function aboutGroups<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error) => {
    const failure = toPostError(error);
    if (failure.code === "no_such_subteam") return undefined;
    throw failure.code === "missing_scope" ? new InputError("group.needsScope") : failure;
  });
}

export class SlackDirectory implements Directory {
  /** A burst asks this of the same few channels. Another replica may hear of a change, so it is kept only briefly. */
  readonly #privacy = new LRUCache<string, boolean>({
    max: 10_000,
    ttl: MINUTE,
    fetchMethod: (id) => this.#readPrivacy(id),
  });

  /** One click on Home asks several times. A no is never kept, since someone may have just been invited. */
  readonly #seenIn = new LRUCache<string, true>({ max: 10_000, ttl: 10 * SECOND });

  constructor(
    private readonly client: WebClient,
    private readonly identity: Identity,
    private readonly keyv: Keyv,
    private readonly db: Db,
  ) {}

  async person(id: string): Promise<Person | undefined> {
    if (!/^[UW][A-Z0-9]{2,30}$/.test(id)) return undefined;
    const [cached, saved] = await Promise.all([this.keyv.get<Profile>(`profile:${id}`), readSettings(this.db, [id])]);
    const profile = cached ?? (await this.#fetchProfile(id));
    const settings = saved.get(id) ?? DEFAULT_SETTINGS;
    return profile && { ...profile, settings, style: styleOf(profile.locale, settings) };
  }

  /**
   * Takes in a changed profile, here and on their reminders.
   * Undefined if it would take a look-up, and they have no reminders.
   */
  async refresh(user: SlackUser): Promise<Person | undefined> {
    const { id = "", locale } = user;
    // The event may lack the locale, which may be what changed. Then the whole profile is fetched when it is needed.
    await (locale ? this.#remember(user) : this.forget(id));
    const hasReminders = this.db.selectFrom("reminder_people").select("user_id").where("user_id", "=", id);
    const person = locale || (await hasReminders.limit(1).executeTakeFirst()) ? await this.person(id) : undefined;
    if (person) await restyle(this.db, person);
    return person;
  }

  async forget(id: string): Promise<void> {
    await this.keyv.delete(`profile:${id}`);
  }

  group(id: string): Promise<Group | undefined> {
    return findInWorkspaces(this.client, this.identity, async (team_id) => {
      const list = await aboutGroups(this.client.usergroups.list({ team_id })).catch((error) =>
        // A workspace on the free plan has no groups.
        error instanceof PostError && error.kind === "refused" ? undefined : Promise.reject(error),
      );
      const found = list?.usergroups?.find((group) => group.id === id && !group.date_delete);
      return found && { id, handle: found.handle || found.name || id, members: await this.groupMembers(id) };
    });
  }

  async groupMembers(usergroup: string): Promise<string[]> {
    const list = await findInWorkspaces(this.client, this.identity, (team_id) =>
      aboutGroups(this.client.usergroups.users.list({ usergroup, team_id })),
    );
    return list?.users ?? [];
  }

  async isPrivate(id: string): Promise<boolean> {
    return (await this.#privacy.fetch(id)) ?? true;
  }

  async rememberPrivate(id: string): Promise<void> {
    if (this.#privacy.get(id)) return;
    await this.keyv.set(`private:${id}`, true);
    this.#privacy.set(id, true);
  }

  async #readPrivacy(id: string): Promise<boolean | undefined> {
    const known = await this.keyv.get<boolean>(`private:${id}`);
    const isPrivate = known ?? (await this.channel(id))?.isPrivate;
    if (known === undefined && isPrivate !== undefined) await this.keyv.set(`private:${id}`, isPrivate);
    return isPrivate;
  }

  async hasReply({ channel, threadTs, sinceTs, from }: ThreadSince, asker: string) {
    try {
      for await (const { ts, user, bot_id } of readMessages(this.client, channel, threadTs, { oldest: sinceTs })) {
        if (ts > sinceTs && user && !bot_id && (from?.includes(user) ?? user !== asker)) return true;
      }
      return false;
    } catch {
      return undefined;
    }
  }

  /** Never cached, like `members`: both decide who may post where, and someone may have just been invited or removed. */
  async channel(id: string): Promise<Channel | undefined> {
    const channel = (await unlessRefused(this.client.conversations.info({ channel: id })))?.channel;
    return (
      channel && {
        name: channel.name ?? id,
        isPrivate: channel.is_private ?? false,
        archived: channel.is_archived ?? false,
        botIsMember: channel.is_member ?? true,
      }
    );
  }

  async members(channel: string): Promise<Set<string>> {
    const members = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await unlessRefused(this.client.conversations.members({ channel, cursor, limit: 1000 }));
      for (const member of page?.members ?? []) members.add(member);
      cursor = page?.response_metadata?.next_cursor;
    } while (cursor);
    return members;
  }

  async hasMember(channel: string, user: string): Promise<boolean | undefined> {
    const key = `${channel} ${user}`;
    if (this.#seenIn.has(key)) return true;
    const members = await this.members(channel);
    if (members.has(user)) this.#seenIn.set(key, true);
    return members.size > 0 ? members.has(user) : undefined;
  }

  async plainText(text: string): Promise<string> {
    return withPlainLinks(await withPlainNames(text, this));
  }

  async #fetchProfile(id: string): Promise<Profile | undefined> {
    const user = (await unlessRefused(this.client.users.info({ user: id, include_locale: true })))?.user;
    return user && this.#remember(user);
  }

  async #remember(user: SlackUser): Promise<Profile> {
    const profile = this.#profileOf(user);
    await this.keyv.set(`profile:${profile.id}`, profile, PROFILE_TTL);
    return profile;
  }

  #profileOf(user: SlackUser): Profile {
    const { id = "", profile, tz } = user;
    return {
      id,
      name: oneLine(storable(profile?.display_name || profile?.real_name || user.name || id), 80),
      zone: tz && isZone(tz) ? zoneName(tz) : undefined,
      locale: user.locale ?? "en-US",
      isGuest: user.is_restricted ?? false,
      isAdmin: user.is_admin ?? false,
      standing: this.#standingOf(user),
    };
  }

  #standingOf(user: SlackUser): Person["standing"] {
    const { teamId, enterpriseId } = this.identity;
    const isSameOrganisation =
      user.team_id === teamId || (enterpriseId && user.enterprise_user?.enterprise_id === enterpriseId);
    if (user.is_bot || user.id === "USLACKBOT") return "bot";
    if (user.is_stranger || !isSameOrganisation) return "outsider";
    return user.deleted ? "deactivated" : "member";
  }
}
