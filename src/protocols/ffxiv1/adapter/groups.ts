import type { GuildMember, NotificationOf } from '../../../contracts/social.ts';
import { ChatKind, encodeGroup, type GroupList, GroupType } from '../codec/world.ts';
import { noticeLines } from './lines.ts';
import { MAP, toTheirName } from './mapping.ts';
import type { Member, Signal } from './records.ts';

interface Group extends Omit<GroupList, 'members'> {
  readonly members: readonly Member[];
}

const memberOf = ({ id, name, isOnline }: GuildMember): Member => ({ id, name, isOnline });

/** One client's party and linkshell lists. The realm sends guild changes, but the client accepts only whole lists. */
export class Groups {
  private readonly ownId: number;
  private party: Group | undefined;
  private linkshell: Group | undefined;
  private serial = 0;

  constructor(ownId: number) {
    this.ownId = ownId;
  }

  /** A client that names no channel means its party. */
  chatKindOf(channel: number): number | undefined {
    if (channel === this.linkshell?.id) return ChatKind.linkshell;
    return channel === 0 || channel === this.party?.id ? ChatKind.party : undefined;
  }

  /** Applies a signal, and returns the SubPackets to send to the client. */
  follow(signal: Signal): Uint8Array[] {
    switch (signal.kind) {
      case 'party':
        return this.set('party', { id: signal.id, type: GroupType.party, name: '', members: signal.members });
      case 'guild': {
        const { id, name, members } = signal.guild;
        const listed = members.filter(({ rank }) => rank !== 'applicant').map(memberOf);
        return this.set('linkshell', { id, type: GroupType.linkshell, name, members: listed });
      }
      case 'guildMember':
        return this.changeMember(signal);
      case 'guildDisbanded':
        return this.set('linkshell', undefined);
      default:
        return [];
    }
  }

  private changeMember({ change, guild, member }: NotificationOf<'guildMember'>): Uint8Array[] {
    const { linkshell, ownId } = this;
    if (linkshell?.name !== guild) return [];
    const { members } = linkshell;
    if (change === 'left' || change === 'kicked') {
      const rest = member.id === ownId ? [] : members.filter(({ id }) => id !== member.id);
      return rest.length === members.length ? [] : this.set('linkshell', { ...linkshell, members: rest });
    }
    const verbs = { applicant: ['join', 'admit'], leaving: ['leave', 'release'] }[member.rank as string];
    const who = toTheirName(member.name);
    const request =
      verbs && change === 'listed' && member.id !== ownId
        ? noticeLines(
            `${who} asks to ${verbs[0]} ${guild}. Its master or a deputy may type /linkshell ${verbs[1]} ${who}`,
          )
        : [];
    const known = members.find(({ id }) => id === member.id);
    const isSame = known?.name === member.name && known.isOnline === member.isOnline;
    if (isSame || member.rank === 'applicant') return request;
    const changed = known ? members.with(members.indexOf(known), memberOf(member)) : [...members, memberOf(member)];
    return [...this.set('linkshell', { ...linkshell, members: changed }), ...request];
  }

  /** A group that the player is no longer in is listed once more, with no members. */
  private set(kind: 'party' | 'linkshell', given: Group | undefined): Uint8Array[] {
    const [before, after] = [this[kind], given?.members.length ? given : undefined];
    this[kind] = after;
    const ending = before && before.id !== after?.id ? this.list({ ...before, members: [] }) : [];
    return after ? [...ending, ...this.list(after)] : ending;
  }

  private list(group: Group): Uint8Array[] {
    const members = group.members.map(({ id, name, isOnline }) => ({
      id,
      name: toTheirName(name),
      isOnline: Number(isOnline),
    }));
    return encodeGroup({ ...group, members }, MAP.zone, ++this.serial);
  }
}
