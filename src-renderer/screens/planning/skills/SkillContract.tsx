import type { Scope } from '@shared/contract/skill-file'
import { useTranslation } from '../../../i18n'
import { Pairs } from '../../../ui/Pairs'
import { dotted } from '../../../ui/words'

/** What an agent or a skill may read, and what it may propose. */
export function SkillContract({ reads, writes }: { reads: readonly Scope[]; writes: readonly Scope[] }) {
  const { t } = useTranslation()
  const names = (scopes: readonly Scope[]) =>
    dotted(...scopes.map((scope) => t(`skills.scope.${scope}`))) || t('skills.nothing')
  return (
    <div className="skill-contract">
      <Pairs
        pairs={[
          [t('skills.reads'), names(reads)],
          [t('skills.writes'), names(writes)],
        ]}
      />
    </div>
  )
}
