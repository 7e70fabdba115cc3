-- The jsonpath condition for one entry of a filter on a field in a list. One element has to meet all of its operators,
-- except `not` and `exists: false`, which hold if no element speaks against them, and so for an empty or absent list.
create or replace function signalbox.list_predicate(p_field text, p_types jsonb, p_open text, p_at text, p_close text, p_entry jsonb)
returns text
language plpgsql immutable as $$
declare
    v_operator  text;
    v_operand   jsonb;
    v_condition text;
    v_of_one    text[];
    v_all       text[];
begin
    if jsonb_typeof(p_entry) <> 'object' then
        return p_open || p_at || ' == ' || signalbox.filter_literal(p_field, p_types, p_entry) || p_close;
    end if;
    for v_operator, v_operand in select * from jsonb_each(p_entry) loop
        v_condition := signalbox.operator_predicate(p_field, p_types, p_at, v_operator, v_operand);
        if v_operator = 'not' then
            v_condition := (select string_agg(p_at || ' == ' || v::text, ' || ') from jsonb_array_elements('[]'::jsonb || v_operand) v);
        elsif v_operator = 'exists' and v_operand = 'false' then
            v_condition := format('exists(%s)', p_at);
        else
            v_of_one := v_of_one || v_condition;
            continue;
        end if;
        v_all := v_all || format('(!(%1$s) || (%1$s) is unknown)', p_open || v_condition || p_close);
    end loop;
    return array_to_string(v_all || (p_open || array_to_string(v_of_one, ' && ') || p_close), ' && ');
end
$$;
