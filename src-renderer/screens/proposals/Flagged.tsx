import type { MemoryLine } from '@shared/contract/memory'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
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

/** So many notes are listed in the open. More are folded, where a model can answer them all at once. */
const mostUnfolded = 2

/** All the memory that edits of one chapter have put in doubt. */
export function Flagged({ position, lines }: { position: number; lines: readonly MemoryLine[] }) {
  const { t } = useTranslation()
  const { workId, idAt } = useWork()
  const hasModel = useHasModel()
  const [busy, run] = useAction()
  const readAgain = () => call('parse.again', { workId, chapterId: idAt(position) ?? '' })
  const notes = lines.map((line) => <Doubted key={line.id} line={line} />)
  return (
    <Card
      title={t('inbox.changedPast', { count: lines.length })}
      tone={lines.some(({ state }) => state === 'stale') ? 'alert' : 'note'}
      working={busy}
      status={<ChapterLink position={position} quote={lines.find(({ quote }) => quote)?.quote} />}
    >
      {hasModel && (
        <div className="row">
          <Button kind="primary" busy={busy} onClick={() => run(readAgain)}>
            {t('inbox.extract')}
          </Button>
          <span className="muted small spacer">{t('inbox.extractHint')}</span>
        </div>
      )}
      {hasModel && lines.length > mostUnfolded ? (
        <details className="fold">
          <summary>{t('inbox.oneByOne')}</summary>
          <div className="stack">{notes}</div>
        </details>
      ) : (
        notes
      )}
    </Card>
  )
}
