import { useEffect, useMemo, type MouseEvent } from 'react'
import type { Proposal } from '@shared/contract/proposals'
import type { Finding } from '@shared/contract/review'
import type { Thread } from '@shared/contract/threads'
import type { Highlight } from '../../editor/highlights'
import { showPanel, useChapter } from '../chapter/open-chapter'
import { isPlaced, openPlaces, useFindings } from './findings'

function ofFinding(finding: Finding): Highlight[] {
  if (finding.state !== 'open' || !isPlaced(finding)) return []
  const places = finding.places.length > 0 ? openPlaces(finding) : [finding]
  return places.map(({ quote }) => ({ id: finding.id, quote, kind: finding.blocking ? 'conflict' : 'note' }))
}

const ofProposal = ({ id, quote, change: { kind }, state }: Proposal): Highlight[] =>
  (kind === 'thread' || kind === 'step') && quote && state === 'pending' ? [{ id, quote, kind: 'thread' }] : []

const ofThread = ({ id, planted, quote, steps }: Thread, position: number): Highlight[] =>
  [{ at: planted, quote }, ...steps].flatMap(({ at, quote }) =>
    quote && at?.position === position ? { id, quote, kind: 'thread' } : [],
  )

/** The passages that the side panel's cards are about. The editor marks them; a draft is handed them. */
export function useHighlights(): Highlight[] {
  const { chapter, manuscript, draft, report, threads } = useChapter()
  const findings = useFindings()
  const highlights = useMemo(
    () => [
      ...findings.flatMap(ofFinding),
      ...(report?.proposals ?? []).flatMap(ofProposal),
      ...threads.flatMap((thread) => ofThread(thread, chapter.position)),
    ],
    [findings, report, threads, chapter.position],
  )
  useEffect(() => {
    if (!draft) manuscript.highlight(highlights)
  }, [manuscript, highlights, draft])
  return highlights
}

export function showCardOf({ target }: MouseEvent): void {
  const card = (target as HTMLElement).closest<HTMLElement>('[data-card]')?.dataset.card
  if (card) showPanel('review', card)
}
