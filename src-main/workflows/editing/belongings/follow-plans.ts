import { sql } from 'kysely'
import { plainText } from '@shared/prose/document'
import { planText, setPlan } from '../../../story/outline/versions'
import { bothSecrets, briefsOf, putBrief } from '../../../story/briefs'
import { copies, type Rule } from './rules'

/** A rule that gives the first chapter new beats and a new detail, from its own and the second's. */
const replanning =
  (plan: (first: string, second: string) => string): Rule =>
  async (tx, { workId, firstId, secondId }) => {
    for (const part of ['beats', 'detail'] as const) {
      const target = { workId, chapterId: firstId, part }
      const second = await planText(tx, { ...target, chapterId: secondId })
      if (second) await setPlan(tx, target, plan(await planText(tx, target), second))
    }
  }

export const joinPlans = replanning((first, second) => (first ? `${first}\n${second}` : second))

/** The second chapter still has its plan, so its lines leave the first's. Those that were edited since stay. */
export const partPlans = replanning((first, second) => {
  const lines = first.split('\n')
  for (const line of second.split('\n')) if (lines.includes(line)) lines.splice(lines.lastIndexOf(line), 1)
  return lines.join('\n')
})

/** Both halves keep back what the whole did, and share its length as they do its text. The ending is the later's. */
export const partBriefs: Rule = async (tx, { workId, firstId, secondId, first, second, undoing }, { where }) => {
  if (!(await tx.db.selectFrom('briefs').select('id').where(where).executeTakeFirst())) return
  const { length, ...lines } = (await briefsOf(tx, workId, firstId)).own
  if (undoing) {
    // The second has its own brief back, and only has to keep what the merged chapter was told to keep since.
    const secrets = [(await briefsOf(tx, workId, secondId)).own.withhold, lines.withhold].join('\n').split('\n')
    return putBrief(tx, workId, secondId, { withhold: [...new Set(secrets)].filter(Boolean).join('\n') })
  }
  const [before, after] = [plainText(first).length, plainText(second).length]
  const later = Math.floor(((length ?? 0) * after) / (before + after || 1))
  await putBrief(tx, workId, secondId, { ...lines, length: later || null })
  await putBrief(tx, workId, firstId, { hook: '', stopAt: '', length: (length ?? 0) - later || null })
}

/** The whole starts as the first did and ends as the second did, is as long as both, and keeps back what either did. */
export const joinBriefs: Rule = async (tx, { workId, firstId, secondId }) => {
  const [{ own: first }, { own: second }] = [await briefsOf(tx, workId, firstId), await briefsOf(tx, workId, secondId)]
  if (!Object.values(second).some(Boolean)) return
  await putBrief(tx, workId, firstId, {
    length: (first.length ?? 0) + (second.length ?? 0) || null,
    viewpoint: first.viewpoint || second.viewpoint,
    tense: first.tense || second.tense,
    hook: second.hook || first.hook,
    stopAt: second.stopAt || first.stopAt,
    withhold: bothSecrets(first.withhold, second.withhold),
  })
}

/** What one chapter pins and the other excludes is excluded: a secret that reaches the writer cannot be taken back. */
export const joinChoices: Rule = async (tx, pair, rows) => {
  await copies(tx, pair, rows)
  await sql`
    UPDATE context_choices SET choice = 'excluded' WHERE chapter_id = ${pair.firstId}
      AND target_id IN (SELECT target_id FROM context_choices WHERE ${rows.where} AND choice = 'excluded')`.execute(
    tx.db,
  )
}
