import { useTranslation } from 'react-i18next'
import type { MemoryLine } from '@shared/contract/memory'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { changeFact } from '../memory/FactDialogs'
import { ChapterLink, retract } from '../memory/Stamp'
import { useHasModel } from '../models/needs-model'

function Doubted({ line: { id, kind, text, state, quote } }: { line: MemoryLine }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const title = kind === 'digests' ? t('proposal.digest') : text
  return (
    <div className="stack doubted" role="group" aria-label={title}>
      <div className="row">
        <strong className="spacer">{title}</strong>
        <Button onClick={() => act(() => call('memory.vouch', { workId, id }))}>{t('inbox.stillTrue')}</Button>
        <Button
          kind="quiet"
          onClick={() =>
            kind === 'facts' ? act(() => changeFact({ workId, factId: id, value: null })) : retract(workId, id)
          }
        >
          {t('bible.remove')}
        </Button>
      </div>
      <p className="quote">{quote ?? text}</p>
      <p className="muted small">
        {t(`inbox.why.${kind === 'digests' ? 'digest' : 'quote'}.${state === 'stale' ? 'stale' : 'check'}`)}
      </p>
    </div>
  )
}

/** All the memory that edits of one chapter have put in doubt. */
export function Flagged({ position, lines }: { position: number; lines: readonly MemoryLine[] }) {
  const { t } = useTranslation()
  const { workId, idAt, jumpTo } = useWork()
  const hasModel = useHasModel()
  const readers = new Set(lines.map(({ kind }) => (kind.startsWith('thread') ? 'threads' : 'extractor')))
  async function readAgain(): Promise<void> {
    jumpTo(position)
    for (const only of readers) await call('review.check', { workId, chapterId: idAt(position) ?? '', only })
  }
  return (
    <Card
      title={t('inbox.changedPast', { count: lines.length })}
      tone={lines.some(({ state }) => state === 'stale') ? 'alert' : 'note'}
      status={<ChapterLink position={position} quote={lines.find(({ quote }) => quote)?.quote} />}
    >
      {hasModel && (
        <div>
          <Button kind="primary" onClick={() => act(readAgain)}>
            {t('inbox.extract')}
          </Button>
        </div>
      )}
      {lines.map((line) => (
        <Doubted key={line.id} line={line} />
      ))}
    </Card>
  )
}
