-- The strict jsonpath condition for one field of a filter: any of its entries. Raises if they are wrong.
-- p_definition is the field's entry in event_definitions.fields. Users' text goes in as JSON literals only.
create or replace function signalbox.field_predicate(p_field text, p_definition jsonb, p_entries jsonb) returns text
language plpgsql immutable as $$
declare
    v_entries jsonb := '[]'::jsonb || p_entries;
    v_types   jsonb := p_definition -> 'types';
    v_at      text := '$';
    -- Between these, a condition on v_at is one on any element of the lists that lead there.
    v_open    text := '';
    v_close   text := '';
    v_entry   jsonb;
    v_any     text[];
begin
    if jsonb_array_length(v_entries) not between 1 and 1000 or v_entries @? 'strict $[*] ? (@.type() == "object" && !exists(@.*))' then
        raise 'the filter field "%" needs between 1 and 1000 entries, each a value or an operator', p_field
            using errcode = 'SB400', column = p_field;
    end if;
    for i in 0 .. jsonb_array_length(p_definition -> 'path') - 1 loop
        if p_definition -> 'path' -> i in ('null', '{"depth": "any"}') then
            v_open := format('%sexists(%s%s ? (', v_open, v_at, case p_definition -> 'path' -> i when 'null' then '[*]' else '.**' end);
            v_close := v_close || '))';
            v_at := '@';
        elsif jsonb_typeof(p_definition -> 'path' -> i) = 'number' then
            v_at := format('%s[%s]', v_at, p_definition -> 'path' -> i);
        else
            v_at := v_at || '.' || (p_definition -> 'path' -> i)::text;
        end if;
    end loop;
    for i in 0 .. jsonb_array_length(v_entries) - 1 loop
        v_entry := v_entries -> i;
        if v_open <> '' then
            v_any := v_any || signalbox.list_predicate(p_field, v_types, v_open, v_at, v_close, v_entry);
        elsif jsonb_typeof(v_entry) = 'object' then
            v_any := v_any || (select string_agg(signalbox.operator_predicate(p_field, v_types, v_at, key, value), ' && ')
                               from jsonb_each(v_entry));
        else
            v_any := v_any || (v_at || ' == ' || signalbox.filter_literal(p_field, v_types, v_entry));
        end if;
    end loop;
    return '(' || array_to_string(v_any, ' || ') || ')';
end
$$;
