-- A table trigger's payload within the limits of an event, since the statement that changed the row must not fail.
-- Values that are too deep go, and then the largest. `omitted` names them, as in "new.body".
create or replace function signalbox.fit_row_change(p_payload jsonb) returns jsonb
language plpgsql immutable as $$
declare
    -- With room for the names.
    c_most_bytes constant integer := 1048576 - 16384;
    v_value   record;
    v_bytes   bigint;
    v_omitted text[];
begin
    -- No stored byte takes more than six as text.
    if pg_column_size(p_payload) < c_most_bytes / 8
       and not p_payload @? 'strict $.**{64} ? (@.type() == "object" || @.type() == "array")' then
        return p_payload;
    end if;
    v_bytes := octet_length(p_payload::text);
    for v_value in
        select side, key, octet_length(value::text) as bytes,
               value @? 'strict $.**{62} ? (@.type() == "object" || @.type() == "array")' as is_too_deep
        from unnest('{old,new}'::text[]) side, jsonb_each(nullif(p_payload -> side, 'null'))
        order by is_too_deep desc, bytes desc, side desc
    loop
        exit when not v_value.is_too_deep and v_bytes <= case when v_omitted is null then 1048576 else c_most_bytes end;
        p_payload := p_payload #- array[v_value.side, v_value.key];
        v_bytes := v_bytes - v_value.bytes;
        v_omitted := v_omitted || (v_value.side || '.' || v_value.key);
    end loop;
    return p_payload || jsonb_strip_nulls(jsonb_build_object('omitted', v_omitted));
end
$$;
