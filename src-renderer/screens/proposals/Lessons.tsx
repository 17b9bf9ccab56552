import { fewestRewrites } from '@shared/contract/voice'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { toast } from '../../ui/Toasts'
import { Suggestions } from './Suggestions'

/** Rules suggested from how the author rewrites drafts. With `whenReady`, it shows only once there is something to do. */
export function Lessons({ whenReady = false }: { whenReady?: boolean }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { unread = 0, lessons = [] } = useRead('voice.get', { workId }).data ?? {}
  const [reading, run] = useAction()
  const ready = unread >= fewestRewrites
  async function learn(): Promise<void> {
    if ((await call('voice.learn', { workId })) === 0) toast(t('lessons.none'))
  }
  return (
    <>
      {(ready || (!whenReady && lessons.length === 0)) && (
        <Card
          title={t('lessons.title')}
          working={reading}
          status={unread > 0 && t('lessons.unread', { count: unread })}
        >
          <p className="muted">{t('lessons.hint')}</p>
          {ready && (
            <div className="row">
              <Button busy={reading} onClick={() => run(learn)}>
                {t('lessons.learn')}
              </Button>
            </div>
          )}
        </Card>
      )}
      <Suggestions sources={['voice']} />
    </>
  )
}
