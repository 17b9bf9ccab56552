import i18next from 'i18next'
import { unparse } from 'papaparse'
import { originKinds, type OriginLengths } from '@shared/contract/origins'
import { isNote, sceneBreakText, spansOf, cellsOf, type DocNode, type Span } from '@shared/prose/document'
import { escapeMarkup } from '@shared/prose/html'
import type { Language } from '@shared/prose/text'
import { call } from '../../app/bridge'
import type { OpenWork } from '../../app/open-work'
import { download } from '../../ui/download'
import { percentOf, totalOf } from './Shares'

const { t } = i18next

const columns = (language: Language): string[] => [
  t('origins.chapter'),
  t(`origins.length.${language}`),
  ...originKinds.map((kind) => t(`origins.kinds.${kind}`)),
  t('origins.modelShare'),
  t('origins.models'),
]

const rowOf = (name: string, lengths: OriginLengths, models: readonly string[]) => [
  name,
  totalOf(lengths),
  ...originKinds.map((kind) => lengths[kind]),
  percentOf(lengths.generated, totalOf(lengths)),
  [...new Set(models)].join(', '),
]

/** A row for each chapter and one for the work, for a spreadsheet. */
export async function exportWorkReport({ work, workId, headingAt }: OpenWork): Promise<void> {
  const { total, chapters } = await call('origins.report', { workId })
  const rows = [
    columns(work.language),
    ...chapters.map(({ position, lengths, models }) => rowOf(headingAt(position), lengths, models)),
    rowOf(
      t('origins.wholeWork'),
      total,
      chapters.flatMap(({ models }) => models),
    ),
  ]
  // Excel reads a file with no byte order mark in the system's own encoding.
  download(`${work.title} - ${t('origins.report')}.csv`, ['\uFEFF', unparse(rows, { escapeFormulae: true })])
}

const style = `body { max-width: 46em; margin: 2em auto; font: 16px/1.8 serif; }
table { border-collapse: collapse; font-size: 14px; } td, th { padding: 2px 10px; border: 1px solid #bbb; }
.generated { background: #dcebf7; text-decoration: underline dotted; } .pasted { background: #f6ecd2; } .imported { background: #e8e8e8; }`

const originOf = ({ marks }: Span) => marks?.find((mark) => mark.type === 'origin')?.attrs

const spansHtml = (spans: readonly Span[]): string =>
  spans.map((span) => `<span class="${originOf(span)?.kind ?? 'typed'}">${escapeMarkup(span.text)}</span>`).join('')

const tableHtml = (rows: string[][]): string =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('')}</table>`

const tableOfTexts = (rows: (string | number)[][]) =>
  tableHtml(rows.map((cells) => cells.map((cell) => escapeMarkup(String(cell)))))

function blockHtml(block: DocNode): string {
  if (block.type === 'table') return tableHtml(cellsOf(block).map((cells) => cells.map(spansHtml)))
  return `<p>${block.type === 'sceneBreak' ? sceneBreakText : spansHtml(spansOf(block))}</p>`
}

/** One page that stands alone: the figures, each model's text with the decision that took it, and the tinted text. */
export async function exportChapterReport(
  { work, workId, headingAt }: OpenWork,
  position: number,
  chapterId: string,
): Promise<void> {
  const { total, chapters } = await call('origins.report', { workId, chapterId })
  const story = (await call('chapters.text', { workId, chapterId })).doc.content.filter((block) => !isNote(block))
  const candidateIds = new Set(story.flatMap(spansOf).flatMap((span) => originOf(span)?.candidateId ?? []))
  const timeOf = (when: string) => new Date(when).toLocaleString(i18next.language)
  const drafts = [...candidateIds].map((candidateId) =>
    call('ledger.trail', { workId, of: { candidateId } }).then(
      ({ candidate, decisions }) => [
        ...(candidate ? [candidate.model ?? '', timeOf(candidate.createdAt)] : [t('origins.elsewhere'), '']),
        decisions.map(({ kind, createdAt }) => `${t(`reports.decision.${kind}`)} ${timeOf(createdAt)}`).join('; '),
      ],
      () => [t('origins.elsewhere'), '', ''],
    ),
  )
  const heading = headingAt(position)
  const title = escapeMarkup(`${work.title} · ${heading} · ${t('origins.report')}`)
  const page = [
    `<!doctype html><html lang="${work.language}"><meta charset="utf-8"><title>${title}</title><style>${style}</style>`,
    `<h1>${title}</h1><p>${timeOf(new Date().toISOString())}</p><p>${escapeMarkup(t('origins.method'))}</p>`,
    tableOfTexts([columns(work.language), rowOf(heading, total, chapters[0]?.models ?? [])]),
    drafts.length > 0 &&
      `<br>${tableOfTexts([[t('origins.models'), t('origins.drafted'), t('origins.decision')], ...(await Promise.all(drafts))])}`,
    `<p>${originKinds.map((kind) => `<span class="${kind}">${t(`origins.kinds.${kind}`)}</span>`).join(' · ')}</p><hr>`,
    ...story.map(blockHtml),
  ]
  download(`${heading} - ${t('origins.report')}.html`, [page.filter(Boolean).join('\n')])
}
