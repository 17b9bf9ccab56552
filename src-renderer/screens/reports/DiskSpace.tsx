import { useState } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { formatBytes } from '../../i18n/formats'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { download } from '../../ui/download'

export function DiskSpace() {
  const { t } = useTranslation()
  const size = useReadOrThrow('ledger.size', { workId: useWork().workId })
  const [text, setText] = useState<string>()
  const [busy, run] = useAction()
  return (
    <>
      <Card title={t('reports.space.title')}>
        {size && (
          <p>{t('reports.space.sizes', { texts: formatBytes(size.texts), onDisk: formatBytes(size.onDisk) })}</p>
        )}
        <p className="muted">{t('reports.space.hint')}</p>
      </Card>
      <Card title={t('reports.diagnostics.title')}>
        <p className="muted">{t('reports.diagnostics.hint')}</p>
        <div>
          <Button busy={busy} onClick={() => run(async () => setText((await call('ledger.diagnostics', {})).text))}>
            {t('reports.diagnostics.read')}
          </Button>
        </div>
      </Card>
      {text !== undefined && (
        <Dialog
          wide
          title={t('reports.diagnostics.title')}
          onClose={() => setText(undefined)}
          submit={{ label: t('reports.diagnostics.save'), run: () => download('fubi-diagnostics.txt', [text]) }}
        >
          <pre tabIndex={0}>{text}</pre>
        </Dialog>
      )}
    </>
  )
}
