import type { Work } from '@shared/contract/works'
import type { Session } from '../../store/store'
import { rulesBefore, wordListsOf } from '../../story/rules/rules'

/** A part of the stable prefix that says how the book is to be written. */
export interface Guidance {
  kind: 'guide' | 'style'
  label: string
  text: string
}

const wording = {
  zh: { rules: '写作规则', order: '（相抵触时，靠后的为准）', banned: '不要用这些词：', list: '、' },
  en: { rules: 'Writing rules', order: ' (where two conflict, the later wins)', banned: 'Never use: ', list: ', ' },
}

/** The local checks catch every banned word, so the writer is told only of the most specific few. */
const bannedWordsSent = 30

async function rulesPiece(session: Session, work: Work, position: number): Promise<Guidance[]> {
  const words = wording[work.language]
  const rules = await rulesBefore(session, work.id, position)
  const guides = rules.filter(({ kind }) => kind === 'guide')
  const banned = wordListsOf(rules).banned.slice(-bannedWordsSent)
  const lines = [
    ...(banned.length > 0 ? [words.banned + banned.join(words.list)] : []),
    ...guides.map(({ text }) => text),
  ]
  if (lines.length === 0) return []
  const heading = words.rules + (guides[0]?.level === guides.at(-1)?.level ? '' : words.order)
  return [{ kind: 'guide', label: words.rules, text: [heading, ...lines.map((line) => `- ${line}`)].join('\n') }]
}

/** What the prompts of the chapter at `position` are told of craft. Each part starts with its own heading. */
export async function guidanceFor(session: Session, work: Work, position: number): Promise<Guidance[]> {
  return rulesPiece(session, work, position)
}
