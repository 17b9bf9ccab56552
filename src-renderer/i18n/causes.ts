import type { Cause } from '@shared/error-codes/causes'
import { asSent, type Phrases } from './phrases'

/** Each takes the place of the English `message` in its error's phrase. */
export const causePhrases = {
  cause: {
    blank: ['必填的一项是空的，或只有空格。', 'Something that is needed is empty, or only spaces.'],
    too_long: [
      '太长了，最多 {{limit, number}} 个字符。',
      'This is too long. The limit is {{limit, number}} characters.',
    ],
    unfit: ['{{fields}} 缺失或写得不对。', asSent],
    relation_to_itself: ['关系的两头要是不同的条目。', asSent],
    no_choices: ['“{{name}}”还没有可选项。', asSent],
    bounds_reversed: ['“{{name}}”的下限大于上限。', asSent],
    unknown_name: ['文件里的“{{name}}”不在设定里。', asSent],
    unknown_field: ['“{{type}}”没有“{{name}}”这个字段。', asSent],
    unknown_chapter: ['文件提到了书里没有的章节。', asSent],
    not_json: ['它不是有效的 JSON。', asSent],
    no_sample: ['请给一份样本，或选有正文的章节。', asSent],
    all_drafted: ['这几章都已有正文或候选稿。', asSent],
    nothing_to_split: ['拆开的两边都要有文字。', asSent],
    only_chapter: ['一部作品至少要留一章。', asSent],
    volume_parted: ['同一卷的章节要排在一起。', asSent],
    partial_path: ['请填写文件夹的完整路径。', asSent],
    inside_library: ['请选书房以外的文件夹。', asSent],
    bad_address: ['地址要写成 postgres://user@host:5432/database 这样。', asSent],
    too_large: ['文件超过了 {{limit, number}} 字节。', asSent],
    name_shipped: ['“{{name}}”是自带技能的名称，请换一个。', asSent],
  } satisfies Record<Cause, Phrases[string]>,
} satisfies Phrases
