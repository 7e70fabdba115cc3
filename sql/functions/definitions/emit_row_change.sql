-- The function of every table trigger. Its arguments are the event name and then the chosen columns, if any.
-- The payload is {operation, table, new, old}, with `partition` for a partitioned table.
-- It runs with the schema owner's rights, so a writer needs none.
create or replace function signalbox.emit_row_change() returns trigger
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_new jsonb := to_jsonb(new);
    v_old jsonb := to_jsonb(old);
    v_place jsonb := jsonb_build_object('table', tg_table_schema || '.' || tg_table_name);
begin
    if tg_nargs > 1 then
        select (select jsonb_object_agg(key, value) from jsonb_each(v_new) where key = any (tg_argv[1:])),
               (select jsonb_object_agg(key, value) from jsonb_each(v_old) where key = any (tg_argv[1:]))
        into v_new, v_old;
    end if;
    if v_new is distinct from v_old then
        -- A partition has a copy of the trigger that was defined further up.
        if pg_partition_root(tg_relid) <> tg_relid then
            v_place := coalesce((
                select jsonb_build_object('table', n.nspname || '.' || c.relname, 'partition', v_place -> 'table')
                from pg_trigger t join pg_class c on c.oid = t.tgrelid join pg_namespace n on n.oid = c.relnamespace
                where t.tgrelid = any (array(select relid from pg_partition_ancestors(tg_relid))) and t.tgrelid <> tg_relid
                  and t.tgname = tg_name and t.tgparentid = 0), v_place);
        end if;
        perform signalbox.store_event(
            tg_argv[0],
            signalbox.fit_row_change(jsonb_build_object('operation', lower(tg_op), 'new', v_new, 'old', v_old) || v_place),
            null, null, null, 0, false);
    end if;
    return null;
end
$$;
