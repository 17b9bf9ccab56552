import type { Finding } from '@shared/contract/review'
import { found } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { isBlocker } from '@shared/health'
import { sameQuote } from '@shared/prose/quotes'
import type { Bench } from '../support/bench'
import type { Suite, Table } from '../support/measure'
import { addFoundNames, booksWithSlips, type Slip } from '../support/slips'

// FUBI_READER is the address of an OpenAI-compatible model that understands text. FUBI_SERIAL and FUBI_FORM
// take only that serial, or that form.

const forms = ['planted', 'faithful'] as const
type Form = (typeof forms)[number]

/** Each lane has its own copy of the book, so that no check reads another's slips. */
const lanes = 3

/** Checks a chapter with its slips in one of their forms, puts it back, and gives what blocked. */
async function blockersWith({ call }: Bench, workId: string, position: number, slips: Slip[], form: Form) {
  const chapterId = found((await call('chapters.list', { workId }))[position - 1], 'chapter').id
  const ref = { workId, chapterId }
  const { plain } = await call('chapters.text', ref)
  const paragraphs = plain.split('\n')
  for (const slip of slips)
    paragraphs.splice(paragraphs.findIndex((each) => each.includes(slip.after)) + 1, 0, slip[form])
  await call('chapters.setText', { ...ref, text: paragraphs.join('\n') })
  const { reviews, findings } = await call('review.check', { ...ref, only: 'continuity' })
  const failure = reviews.find(({ agent }) => agent === 'continuity')?.failure
  if (failure) throw new Error(failure.message)
  await call('chapters.setText', { ...ref, text: plain })
  return findings.filter((finding) => finding.review === 'continuity' && isBlocker(finding))
}

const suite: Suite = async (bench) => {
  const url = process.env.FUBI_READER
  if (!url) return [{ title: 'Planted slips: skipped, since FUBI_READER names no model', columns: [], rows: [] }]
  const { call } = bench
  for (const { id: providerId } of (await call('providers.list', {})).providers)
    await call('providers.remove', { providerId })
  const model = process.env.FUBI_READER_MODEL ?? 'reader'
  await call('providers.add', { name: 'Reader', protocol: 'openai', url, model })

  const serials = booksWithSlips.filter(({ isSerial, name }) => isSerial && name === (process.env.FUBI_SERIAL ?? name))
  const counts: Table['rows'] = []
  const details: Table['rows'] = []
  // A model that remembers its prompts has then seen neither the right sentence nor the earlier chapters.
  for (const form of forms.filter((each) => each === (process.env.FUBI_FORM ?? each))) {
    for (const { name, text, slips } of serials) {
      const waiting = [...groupBy(slips, ({ position }) => position)].sort(([a], [b]) => b - a)
      const blocked = new Set<Slip>()
      const others: Finding[] = []
      async function lane(): Promise<void> {
        const workId = await bench.importText(name, text)
        await addFoundNames(bench, workId)
        for (let next; (next = waiting.shift());) {
          const [position, own] = next
          for (const finding of await blockersWith(bench, workId, position, own, form)) {
            const slip = own.find((each) => sameQuote(each[form], finding.quote))
            if (slip) blocked.add(slip)
            else others.push(finding)
            details.push([name, position, slip ? form : 'its own text', finding.quote, finding.against?.quote ?? ''])
          }
        }
      }
      await Promise.all(Array.from({ length: lanes }, lane))
      counts.push([name, form, `${blocked.size} of ${slips.length}`, others.length])
      for (const slip of form === 'planted' ? slips.filter((each) => !blocked.has(each)) : [])
        details.push([name, slip.position, `missed (${slip.kind}, ${slip.wording})`, slip.planted, ''])
    }
  }
  return [
    { title: 'Planted slips', columns: ['Serial', 'Form', 'Blocked', 'Other sentences blocked'], rows: counts },
    { title: 'Each of them', columns: ['Serial', 'Position', 'What', 'Quote', 'Against'], rows: details },
  ]
}
export default suite
