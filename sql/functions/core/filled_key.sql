-- Fills in a `by` or an `order_by`, which holds plain placeholders only. Several make the list of their values, so that
-- parts never run together and an absent one erases no other. Null if none has a value.
create or replace function signalbox.filled_key(p_template text, p_scope jsonb) returns text
language plpgsql immutable strict as $$
declare
    -- Text and paths by turns.
    v_parts  text[] := regexp_split_to_array(p_template, '\{\{[ \t]*|[ \t]*\}\}');
    v_values text[] := '{}';
    v_key    text;
begin
    for i in 2 .. cardinality(v_parts) by 2 loop
        v_values := array_append(v_values, p_scope #>> signalbox.path_keys(v_parts[i]));
    end loop;
    v_key := case cardinality(v_values) when 0 then p_template when 1 then v_parts[1] || v_values[1] || v_parts[3]
                  else case when num_nonnulls(variadic v_values) > 0 then to_jsonb(v_values)::text end end;
    -- An index entry cannot hold a long one.
    return case when length(v_key) > 200 then left(v_key, 160) || '…' || left(encode(sha256(convert_to(v_key, 'UTF8')), 'hex'), 32) else v_key end;
end
$$;
