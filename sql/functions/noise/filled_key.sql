-- Fills in the `by` of a route or the `order_by` of a channel, which hold plain placeholders only. Null if one has no value.
create or replace function signalbox.filled_key(p_template text, p_scope jsonb) returns text
language plpgsql immutable strict as $$
declare
    v_parts text[] := regexp_split_to_array(p_template, '\{\{[ \t]*|[ \t]*\}\}');
    v_key   text := '';
begin
    for i in 1 .. cardinality(v_parts) loop
        v_key := v_key || case i % 2 when 1 then v_parts[i] else p_scope #>> string_to_array(v_parts[i], '.') end;
    end loop;
    -- An index entry cannot hold a long one.
    return case when length(v_key) > 200 then left(v_key, 160) || '…' || md5(v_key) else v_key end;
end
$$;
