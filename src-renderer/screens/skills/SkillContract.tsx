import { useTranslation } from 'react-i18next'
import type { Scope } from '@shared/contract/skill-file'

/** What an agent or a skill may read, and what it may propose. */
export function SkillContract({ reads, writes }: { reads: readonly Scope[]; writes: readonly Scope[] }) {
  const { t } = useTranslation()
  const names = (scopes: readonly Scope[]) =>
    scopes.map((scope) => t(`skills.scope.${scope}`)).join(' · ') || t('skills.nothing')
  return (
    <dl className="skill-contract">
      <dt>{t('skills.reads')}</dt>
      <dd>{names(reads)}</dd>
      <dt>{t('skills.writes')}</dt>
      <dd>{names(writes)}</dd>
    </dl>
  )
}
