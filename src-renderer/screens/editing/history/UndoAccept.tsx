import { Undo2 } from 'lucide-react'
import { useState } from 'react'
import type { MemoryLine } from '@shared/contract/memory'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Changes } from '../../../ui/Changes'
import { Dialog } from '../../../ui/Dialog'
import { useChapter } from '../../chapter/open-chapter'

function Lines({ title, lines }: { title: string; lines: MemoryLine[] }) {
  if (lines.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      <div className="card scrolling">
        {lines.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </section>
  )
}

/** Takes back the chapter's last accept, after showing what would go with it. */
export function UndoAccept() {
  const { t } = useTranslation()
  const { ref, show } = useChapter()
  const { data: accept } = useRead('accepts.preview', ref, { gcTime: 0 })
  const [open, setOpen] = useState(false)
  if (!accept) return null
  const { decisionId, text, retracted, kept } = accept
  const run = () => call('accepts.undo', { workId: ref.workId, decisionId }).then(() => show('text'))
  return (
    <>
      <Button icon={Undo2} onClick={() => act(() => setOpen(true))}>
        {t('undo.title')}
      </Button>
      {open && (
        <Dialog wide title={t('undo.title')} onClose={() => setOpen(false)} submit={{ label: t('undo.confirm'), run }}>
          <p>{t(text ? 'undo.textGoes' : 'undo.textStays')}</p>
          {text && text.accepted !== text.now && (
            <section className="stack" aria-label={t('undo.edits')}>
              <h3>{t('undo.edits')}</h3>
              <p className="verbatim reading story short" tabIndex={0}>
                <Changes old={text.accepted} edited={text.now} />
              </p>
            </section>
          )}
          <Lines title={t('undo.retracted')} lines={retracted} />
          <Lines title={t('undo.kept')} lines={kept} />
        </Dialog>
      )}
    </>
  )
}
