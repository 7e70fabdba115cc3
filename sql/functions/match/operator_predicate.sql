-- The jsonpath condition for one operator of a filter. p_at reaches the field in the payload.
-- A value of the wrong type meets no operator, and an absent one only `exists: false`.
create or replace function signalbox.operator_predicate(p_field text, p_types jsonb, p_at text, p_operator text, p_operand jsonb)
returns text
language plpgsql immutable as $$
declare
    v_kind  text := jsonb_typeof(p_operand);
    v_typed text := (
        select '(' || string_agg(case t when 'integer' then format('%1$s.type() == "number" && %1$s.floor() == %1$s', p_at)
                                        else format('%s.type() == "%s"', p_at, t) end, ' || ') || ')'
        from jsonb_array_elements_text(p_types) t);
    v_needs text;
begin
    if p_operator in ('gt', 'gte', 'lt', 'lte') then
        if v_kind in ('number', 'string') then
            -- A whole-number field may be compared with 1.5.
            return format('%s %s %s && %s', p_at,
                          case p_operator when 'gt' then '>' when 'gte' then '>=' when 'lt' then '<' else '<=' end,
                          case when v_kind = 'number' and p_types ? 'integer' then p_operand::text
                               else signalbox.filter_literal(p_field, p_types, p_operand) end, v_typed);
        end if;
        v_needs := 'a number or a string';
    elsif p_operator = 'prefix' then
        if v_kind = 'string' then
            return format('%s starts with %s', p_at, signalbox.filter_literal(p_field, p_types, p_operand));
        end if;
        v_needs := 'a string';
    elsif p_operator = 'not' then
        if p_operand <> '[]' then
            return v_typed || (
                select string_agg(format(' && (%1$s.type() != "%2$s" || %1$s != %3$s)', p_at, jsonb_typeof(v),
                                         signalbox.filter_literal(p_field, p_types, v)), '')
                from jsonb_array_elements('[]'::jsonb || p_operand) v);
        end if;
        v_needs := 'a value or a list of values';
    elsif p_operator = 'exists' then
        if v_kind = 'boolean' then
            return case when p_operand::boolean then v_typed else format('(exists(%s)) is unknown', p_at) end;
        end if;
        v_needs := 'true or false';
    else
        raise 'the filter field "%" has the unknown operator "%" (valid: gt, gte, lt, lte, prefix, not, exists)',
            p_field, left(p_operator, 80) using errcode = 'SB400', column = p_field;
    end if;
    raise '"%" in the filter field "%" takes %, not %', p_operator, p_field, v_needs, left(p_operand::text, 80)
        using errcode = 'SB400', column = p_field;
end
$$;
