import { Plus } from 'lucide-react'
import { useState, type ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from '../../ui/Button'
import { ThreadDialog } from './ThreadDialogs'

export function PlantButton(props: Omit<ComponentProps<typeof ThreadDialog>, 'onClose'>) {
  const { t } = useTranslation()
  const [planting, setPlanting] = useState(false)
  return (
    <>
      <Button icon={Plus} onClick={() => setPlanting(true)}>
        {t('threads.plant')}
      </Button>
      {planting && <ThreadDialog {...props} onClose={() => setPlanting(false)} />}
    </>
  )
}
