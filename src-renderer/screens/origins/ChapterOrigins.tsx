import { FileDown, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Origin } from '@shared/prose/document'
import { act } from '../../app/actions'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatTime } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { toggleLayout, useChapter } from '../desk/desk-state'
import { exportChapterReport } from './reports'
import { Shares } from './Shares'

function TraceDialog({ candidateId, onClose }: { candidateId: string; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: trace, error } = useRead('origins.trace', { workId, candidateId })
  return (
    <Dialog wide title={t('origins.trace')} onClose={onClose}>
      {error && <p>{t('origins.elsewhere')}</p>}
      {trace && (
        <>
          <dl className="facts">
            <dt>{t('origins.drafted')}</dt>
            <dd>{[trace.model, formatTime(trace.createdAt)].join(' · ')}</dd>
            <dt>{t('origins.decision')}</dt>
            <dd>
              {trace.decisions.map(({ id, kind, createdAt, rationale }) => (
                <p key={id}>
                  {[t(`origins.decisions.${kind}`, kind), formatTime(createdAt), rationale].filter(Boolean).join(' · ')}
                </p>
              ))}
            </dd>
          </dl>
          <h3>{t('origins.asWritten')}</h3>
          <p className="verbatim reading story short" tabIndex={0}>
            {trace.text}
          </p>
          <h3>{t('origins.prompt')}</h3>
          <p className="verbatim reading short" tabIndex={0}>
            {trace.prompt.map(({ text }) => text).join('\n\n')}
          </p>
        </>
      )}
    </Dialog>
  )
}

/** Stands over the text while it is tinted: the key, and where the passage at the caret came from. */
export function ChapterOrigins() {
  const { t } = useTranslation()
  const open = useWork()
  const { ref, chapter, manuscript } = useChapter()
  const { editor } = manuscript
  const { data: report } = useRead('origins.report', ref)
  const [candidateId, setCandidateId] = useState<string | null>(null)
  const [tracing, setTracing] = useState(false)
  useEffect(() => {
    function follow(): void {
      const { $from } = editor.state.selection
      const mark = ($from.nodeAfter ?? $from.nodeBefore)?.marks.find(({ type }) => type.name === 'origin')
      setCandidateId((mark?.attrs as Origin | undefined)?.candidateId ?? null)
    }
    follow()
    editor.on('transaction', follow)
    return () => void editor.off('transaction', follow)
  }, [editor])

  const exportReport = () => act(() => exportChapterReport(open, chapter.position, chapter.id))
  useCommands([
    candidateId !== null && { label: t('origins.trace'), run: () => setTracing(true) },
    { label: t('origins.exportChapter'), run: exportReport },
  ])
  return (
    <section className="card origins" aria-label={t('origins.title')}>
      <div className="row">
        <div className="stack spacer">{report && <Shares lengths={report.total} />}</div>
        <Button disabled={!candidateId} onClick={() => setTracing(true)}>
          {t('origins.trace')}
        </Button>
        <IconButton icon={FileDown} label={t('origins.exportChapter')} onClick={exportReport} />
        <IconButton icon={X} label={t('app.close')} onClick={() => toggleLayout('tinted')} />
      </div>
      {tracing && candidateId && <TraceDialog candidateId={candidateId} onClose={() => setTracing(false)} />}
    </section>
  )
}
