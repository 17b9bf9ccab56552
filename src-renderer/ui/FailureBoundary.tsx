import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { toFailure } from '@shared/errors'
import { describeFailure, useTranslation } from '../i18n'
import { Button } from './Button'
import { Empty } from './Empty'

/** Catches what its children throw, and shows the failure and a Retry button in their place. */
export function FailureBoundary({ children }: { children: ReactNode }) {
  const { t } = useTranslation()
  return (
    <ErrorBoundary
      fallbackRender={({ error, resetErrorBoundary }) => (
        <Empty title={t('app.fault')} action={<Button onClick={resetErrorBoundary}>{t('app.retry')}</Button>}>
          {describeFailure(toFailure(error))}
        </Empty>
      )}
    >
      {children}
    </ErrorBoundary>
  )
}
