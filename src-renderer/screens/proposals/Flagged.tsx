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

/** Memory that an edit has put in doubt. */
export function Flagged({ line: { id, kind, text, state, position, quote } }: { line: MemoryLine }) {
  const { t } = useTranslation()
  const { workId, idAt, jumpTo } = useWork()
  const hasModel = useHasModel()
  function extractAgain(): void {
    jumpTo(position)
    act(() =>
      call('review.check', {
        workId,
        chapterId: idAt(position) ?? '',
        only: kind.startsWith('thread') ? 'threads' : 'extractor',
      }),
    )
  }
  return (
    <Card
      title={kind === 'digests' ? t('proposal.digest') : text}
      tone={state === 'stale' ? 'alert' : 'note'}
      status={<ChapterLink position={position} quote={quote} />}
    >
      <p className="quote">{quote ?? text}</p>
      <p className="muted small">
        {t(`inbox.why.${kind === 'digests' ? 'digest' : 'quote'}.${state === 'stale' ? 'stale' : 'check'}`)}
      </p>
      <div className="row">
        <Button onClick={() => act(() => call('memory.vouch', { workId, id }))}>{t('inbox.stillTrue')}</Button>
        {hasModel && <Button onClick={extractAgain}>{t('inbox.extract')}</Button>}
        <Button
          kind="quiet"
          onClick={() =>
            kind === 'facts' ? act(() => changeFact({ workId, factId: id, value: null })) : retract(workId, id)
          }
        >
          {t('bible.remove')}
        </Button>
      </div>
    </Card>
  )
}
