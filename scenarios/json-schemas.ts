import { z } from 'zod';
import { shapeWith } from './configs.ts';
import { toJsonSchema, type Form } from './input/editor.ts';
import { scenarioFileSchema } from './scenario.ts';
import { suiteSchema } from './suite.ts';

const ANY_BLEND = '*';

/** An editor cannot tell what the folders of `blends` are called, so a file that has some may name any blend. */
function withOwnBlends(schema: z.ZodObject, title: string): Form {
  const strict = toJsonSchema(schema, title);
  const loose = toJsonSchema(z.object(shapeWith([ANY_BLEND])), title).properties;
  const anyName = (_key: string, form?: Form): unknown =>
    form?.enum?.includes(ANY_BLEND) ? { type: 'string' } : form;
  const { properties = {} } = strict;
  const keys = Object.keys(loose ?? {}).filter((key) => key in properties);
  const pick = (from: Form['properties'] = {}): Form => ({
    properties: Object.fromEntries(keys.map((key) => [key, from[key]])),
  });
  const described = keys.map((key) => [key, { description: (properties[key] as Form).description }]);
  return {
    ...strict,
    properties: { ...properties, ...Object.fromEntries(described) },
    if: { required: ['blends'] },
    then: JSON.parse(JSON.stringify(pick(loose), anyName)),
    else: pick(properties),
  };
}

/** The build writes each to dist/schemas. */
export function jsonSchemas(): Record<'suite' | 'scenario', Form> {
  return {
    suite: withOwnBlends(suiteSchema, 'terralab suite'),
    scenario: withOwnBlends(scenarioFileSchema, 'terralab scenario'),
  };
}
