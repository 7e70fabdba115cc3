-- One condition as a route's filter would compile it, for a field that may have any type.
select signalbox.field_predicate(:field::text, jsonb_build_object(
           'path', :keys::jsonb, 'types', '["string", "number", "boolean", "null", "object", "array"]'::jsonb), :entries::jsonb) as predicate
