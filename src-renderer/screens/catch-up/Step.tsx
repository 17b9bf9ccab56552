import type { ReactNode } from 'react'
import { useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'

interface StepProps {
  number: number
  name: 'published' | 'names' | 'latest' | 'standing' | 'rest'
  /** Words for a step that has been taken. */
  status?: string | false
  chapter?: string
  children: ReactNode
}

export function Step({ number, name, status, chapter, children }: StepProps) {
  const { t } = useTranslation()
  return (
    <Card title={`${number} · ${t(`catchUp.${name}.title`)}`} tone={status ? 'good' : undefined} status={status}>
      <p className="muted">{t(`catchUp.${name}.hint`, { chapter })}</p>
      {children}
    </Card>
  )
}
