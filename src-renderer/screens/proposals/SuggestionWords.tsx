import { roleLabels, roleNamed } from '@shared/bible/built-in-types'
import type { Suggested, SuggestedOf, Suggestion } from '@shared/contract/suggestions'
import { useWork, type OpenWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Changes } from '../../ui/Changes'
import { Pairs } from '../../ui/Pairs'
import { dotted } from '../../ui/words'

export const nameOf = (item: Suggested): string =>
  item.kind === 'entity'
    ? item.name
    : item.kind === 'rule'
      ? item.text
      : item.title || (item.kind === 'plan' ? item.text : '')

export const labelOfField = ({ catalog }: OpenWork, type: string, field: string): string =>
  catalog.field(type, field)?.label ?? field

function Heading({ title, tags }: { title: string; tags: (string | false | null | undefined)[] }) {
  return (
    <div className="row wrap">
      {title && <strong>{title}</strong>}
      {tags.map(
        (tag) =>
          tag && (
            <span key={tag} className="tag">
              {tag}
            </span>
          ),
      )}
    </div>
  )
}

function EntityWords({ item: { name, type, role, aliases, facts, relations } }: { item: SuggestedOf<'entity'> }) {
  const open = useWork()
  const labels = Object.entries(roleLabels).find(([key]) => key === roleNamed(role ?? ''))?.[1]
  const valuesOf = (wanted: string) => facts.flatMap(({ field, value }) => (field === wanted ? value : [])).join(' · ')
  const fields = [...new Set(facts.map(({ field }) => field))]
  return (
    <>
      <Heading
        title={name}
        tags={[open.catalog.label(type), labels?.[Number(open.work.language === 'en')] ?? role, ...aliases]}
      />
      <Pairs
        pairs={[
          ...fields.map((field) => [labelOfField(open, type, field), valuesOf(field)] as const),
          ...relations.map((relation) => [relation.type, relation.to] as const),
        ]}
      />
    </>
  )
}

export function SuggestionWords({ suggestion }: { suggestion: Suggestion }) {
  const { item, position, due, replacesTitle } = suggestion
  const replaces = dotted(replacesTitle?.own === false && replacesTitle.title, suggestion.replaces)
  const { t } = useTranslation()
  const { nameAt } = useWork()
  switch (item.kind) {
    case 'entity':
      return <EntityWords item={item} />
    case 'rule':
      return (
        <>
          <Heading title={item.text} tags={[t('suggestions.rule')]} />
          {item.examples && (
            <details>
              <summary className="muted">{t('lessons.examples', { count: item.examples.length })}</summary>
              {item.examples.map(({ draft, own }, at) => (
                <p key={at} className="quote verbatim">
                  <Changes old={draft} edited={own} whole={false} />
                </p>
              ))}
            </details>
          )}
        </>
      )
    case 'thread':
      return (
        <>
          <Heading
            title={item.title}
            tags={[
              t('suggestions.thread'),
              position > 0 && t('suggestions.planted', { place: nameAt(position) }),
              due && t('suggestions.due', { from: nameAt(due[0]), to: nameAt(due[1]) }),
            ]}
          />
          <p>{item.note}</p>
          <Pairs pairs={[[t('suggestions.payoff'), item.payoff]]} />
        </>
      )
    case 'plan':
      return (
        <>
          <Heading title={item.title} tags={[position > 0 && nameAt(position), t(`planPart.${item.part}`)]} />
          <p>{item.text}</p>
          {item.introduces.length > 0 && (
            <p className="muted">{t('suggestions.introduces', { names: item.introduces.map(nameOf).join(' · ') })}</p>
          )}
          {replaces && (
            <p className="muted">
              {t('suggestions.replaces')} <span className="struck">{replaces}</span>
            </p>
          )}
        </>
      )
  }
}
