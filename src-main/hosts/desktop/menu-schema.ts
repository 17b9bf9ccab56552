import { z } from 'zod'
import { menuNames, menuRoles, type HostMenu } from '@shared/host-menu'

const label = z.string().max(200)

export const hostMenu: z.ZodType<HostMenu> = z.object({
  titles: z.record(z.enum([...menuNames, ...menuRoles]), label),
  items: z.array(z.object({ menu: z.enum(menuNames), label, accelerator: label.optional() })).max(200),
})
