import { clip } from '@shared/prose/text'
import type { Session } from '../../../store/store'
import { record } from '../../memory/stamps'
import type { Kind } from '../kind'
import type { ChangeTo, Proposable } from '../proposed'
import { digestsOf, recheckDigests, tieTo } from './digests'

const newestDigests = async (session: Session, workId: string) =>
  Array.from(await digestsOf(session, workId), ([chapterId, digest]) => ({ ...digest, chapterId }))

const proposed: Proposable<ChangeTo<'digests'>> = {
  gist: () => ({ subject: '', claim: '' }),
  keys: () => [],
  needs: () => [],
  write: ({ tx, workId }, changes) =>
    record(
      tx,
      workId,
      'digests',
      changes.map(({ change: { text, basis }, plain = '', stamp }) => ({ text, ...tieTo(plain, text, basis), stamp })),
    ),
}

/** A chapter in brief. Its newest digest is the one that counts. */
export const digests: Kind<'digests'> = {
  columns: { text: 'prose', basis: 'plain', echoes: 'plain', state: 'keptUp', sampledPhrases: 'keptUp' },
  describe: ({ text }) => clip(text, 120),
  flagged: {
    recheck: recheckDigests,
    stateOf: ({ state }) => state,
    list: async (session, workId) =>
      (await newestDigests(session, workId)).filter(({ state }) => state !== 'intact').map(({ id }) => id),
    async vouch({ db }, { id, text }, plain) {
      await db.updateTable('digests').set(tieTo(plain, text)).where('id', '=', id).execute()
    },
  },
  proposed,
  file: null,
  orderMatters: null,
  outlivesChapter: null,
  search: async (session, workId) =>
    (await newestDigests(session, workId)).map(({ id, text, chapterId }) => ({
      id,
      part: 'text',
      label: '',
      text,
      chapterId,
    })),
}
