import { z } from 'zod'
import { id, name } from './method'

/** One model of one provider. */
export const route = z.strictObject({ providerId: id, model: name })
