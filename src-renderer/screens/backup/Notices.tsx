import './backup.css'
import { X } from 'lucide-react'
import { useState } from 'react'
import type { Notice } from '@shared/contract/backup'
import { useRead } from '../../app/queries'
import { describeFailure, formatTime, useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'

function valuesOf(notice: Notice) {
  if ('failure' in notice) return { cause: describeFailure(notice.failure), detail: '' }
  return { cause: '', detail: notice.kind === 'clockBehind' ? formatTime(notice.detail) : notice.detail }
}

/** Warnings about the library's safety. Each stays until its cause is gone, or is dismissed until the next start. */
export function Notices() {
  const { t } = useTranslation()
  const [closed, setClosed] = useState<string[]>([])
  const notices = (useRead('safety.notices', {}).data ?? []).filter(({ kind }) => !closed.includes(kind))
  return (
    <div className="notices stack">
      {notices.map((notice) => (
        <div key={notice.kind} role="alert" className="card">
          {notice.kind !== 'offline' && (
            <IconButton icon={X} label={t('app.close')} onClick={() => setClosed([...closed, notice.kind])} />
          )}
          <p>{t(`notice.${notice.kind}`, valuesOf(notice))}</p>
        </div>
      ))}
    </div>
  )
}
