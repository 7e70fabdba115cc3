-- Makes the table triggers those of p_triggers ({name: {table, on, columns, when, emit, at}}), leaving
-- unchanged ones alone. `when` is SQL, so this runs with the caller's own rights and is not for the operator role.
create or replace function signalbox.apply_table_triggers(p_triggers jsonb) returns void
language plpgsql volatile set lock_timeout = '10s' as $$
declare
    v_old     record;
    v_name    text;
    v_trigger jsonb;
    v_table   regclass;
    v_missing text;
    v_at      text;
begin
    for v_old in
        select tgname, tgrelid::regclass as on_table from pg_trigger t
        where tgfoid = 'signalbox.emit_row_change'::regproc and tgparentid = 0
          and obj_description(t.oid, 'pg_trigger') is distinct from (p_triggers -> substr(tgname, length('signalbox_') + 1))::text
    loop
        execute format('drop trigger %I on %s', v_old.tgname, v_old.on_table);
    end loop;

    for v_name, v_trigger in select * from jsonb_each(p_triggers) loop
        v_at := (v_trigger ->> 'at') || '/table';
        v_table := to_regclass(v_trigger ->> 'table');
        if v_table is null then
            raise 'there is no table %', v_trigger ->> 'table';
        elsif v_table in ('signalbox.event_log'::regclass, 'signalbox.internal_queue'::regclass) then
            raise 'a trigger on % would emit without end', v_table;
        end if;

        v_at := (v_trigger ->> 'at') || '/columns';
        with present as (select attname::text from pg_attribute where attrelid = v_table and attnum > 0 and not attisdropped order by attnum)
        select format('"%s" (it has: %s)', wanted, (select string_agg(attname, ', ') from present)) into v_missing
        from jsonb_array_elements_text(v_trigger -> 'columns') wanted where wanted not in (select * from present);
        if found then
            raise '% has no column %', v_table, v_missing;
        end if;

        continue when exists (select from pg_trigger where tgrelid = v_table and tgname = 'signalbox_' || v_name);

        v_at := (v_trigger ->> 'at') || '/when';
        execute format('create trigger %I after %s on %s for each row %s execute function signalbox.emit_row_change(%s)',
                       'signalbox_' || v_name,
                       (select string_agg(operation, ' or ') from unnest('{insert,update,delete}'::text[]) operation
                        where v_trigger -> 'on' ? operation),
                       v_table, 'when (' || (v_trigger ->> 'when') || E'\n)',
                       (select string_agg(quote_literal(argument), ', ')
                        from jsonb_array_elements_text((v_trigger -> 'emit') || (v_trigger -> 'columns')) argument));
        execute format('comment on trigger %I on %s is %L', 'signalbox_' || v_name, v_table, v_trigger);
    end loop;
exception when raise_exception or syntax_error_or_access_rule_violation or data_exception or feature_not_supported or lock_not_available then
    raise using message = sqlerrm, errcode = 'SB400', column = coalesce(v_at, '/table_triggers');
end
$$;
