import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { formatBytes } from '../../i18n/formats'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { download } from '../../ui/download'
import { useEntry } from './reading'

export function Space() {
  const { t } = useTranslation()
  const size = useEntry('ledger.size', { workId: useWork().workId })
  const [text, setText] = useState<string>()
  const [busy, run] = useAction()
  return (
    <>
      <Card title={t('ledger.space.title')}>
        {size && <p>{t('ledger.space.sizes', { texts: formatBytes(size.texts), onDisk: formatBytes(size.onDisk) })}</p>}
        <p className="muted">{t('ledger.space.hint')}</p>
      </Card>
      <Card title={t('ledger.diagnostics.title')}>
        <p className="muted">{t('ledger.diagnostics.hint')}</p>
        <div>
          <Button busy={busy} onClick={() => run(async () => setText((await call('ledger.diagnostics', {})).text))}>
            {t('ledger.diagnostics.read')}
          </Button>
        </div>
      </Card>
      {text !== undefined && (
        <Dialog
          wide
          title={t('ledger.diagnostics.title')}
          onClose={() => setText(undefined)}
          submit={{ label: t('ledger.diagnostics.save'), run: () => download('fubi-diagnostics.txt', [text]) }}
        >
          <pre tabIndex={0}>{text}</pre>
        </Dialog>
      )}
    </>
  )
}
