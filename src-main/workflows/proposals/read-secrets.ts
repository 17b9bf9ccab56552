import { wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { Extraction } from '../../agents/memory-shapes'
import { proposalAbout, type Background, type Parties } from './background'
import { projectedSecrets } from './projected-notes'
import { keepQuoted, Refused } from './quoted'

/** A proposal for each person whose belief is new. Whoever knows a secret is not misled about it again. */
export async function secretsIn(background: Background, { secrets }: Extraction, partyCalled: Parties) {
  const known = secrets.length > 0 ? await projectedSecrets(background) : []
  const beliefs = secrets.flatMap(({ knows, misled, ...secret }) => [
    ...knows.map((who) => ({ ...secret, who, instead: null })),
    ...misled.map(({ who, believes }) => ({ ...secret, who, instead: clip(believes.trim(), 200) })),
  ])
  return keepQuoted(beliefs, ({ secret: given, quote, who, instead }) => {
    const [party, earlier] = [partyCalled(who), known.find(({ secret }) => wordsOnly(secret) === wordsOnly(given))]
    if (!party) return new Refused({ reason: 'unknown_name', about: given })
    const held = earlier?.beliefs.find(({ name }) => name === party.name)
    if (!wordsOnly(given) || instead === '' || held?.instead === null || held?.instead === instead) return undefined
    const secret = earlier?.secret ?? clip(given.trim(), 200)
    return proposalAbout(background, [party], quote, 'low', { kind: 'belief', secret, entity: party.name, instead })
  })
}
