-- Operator: makes the definitions those of a file. The engine has checked and compiled p_document into
-- p_compiled. An error's column is the JSON Pointer of the place in the document, for the caller to turn into a line.
create or replace function signalbox.apply_definitions(
    p_document json, p_compiled jsonb, p_based_on integer, p_changes jsonb, p_file text, p_by text default null,
    p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp set lock_timeout = '5s' as $$
declare
    v_latest  signalbox.definition_revisions;
    v_name    text;
    v_item    jsonb;
    v_task_id integer;
    v_removed integer[];
    v_at      text := '';
    v_column  text;
    v_routes  jsonb := p_compiled -> 'routes';
    v_changed_routes   text[];
    v_changed_channels jsonb;
    v_removed_channels text[];
    v_routes_with_terms jsonb;
    v_routed_events    text[];
    v_fields_before    jsonb;
    v_last_version integer;
begin
    perform signalbox.lock_to_define('operators');
    v_last_version := coalesce((select max(id) from signalbox.workflow_versions), 0);
    select * into v_latest from signalbox.definition_revisions order by revision desc limit 1;
    if p_based_on > coalesce(v_latest.revision, 0) then
        raise 'there is no revision %: the latest is %', p_based_on, coalesce(v_latest.revision, 0) using errcode = 'SB409';
    elsif p_based_on <> coalesce(v_latest.revision, 0) then
        raise '% changed the definitions meanwhile, in revision %: look at the changes again', v_latest.applied_by, v_latest.revision
            using errcode = 'SB409';
    end if;

    perform signalbox.guard_secrets(p_document::jsonb, p_compiled);
    perform signalbox.check_renames(p_compiled -> 'channels'), signalbox.check_renames(p_compiled -> 'workflows');
    perform signalbox.store_revision(v_latest, p_document, p_compiled, p_changes, p_file, p_by, p_note);

    -- All that takes longer with more channels and routes is done while dispatch goes on.
    v_changed_channels := signalbox.changed_channels(p_compiled -> 'channels');
    v_removed_channels := array(select name::text from signalbox.channels where not removed except select jsonb_object_keys(p_compiled -> 'channels'));
    v_changed_routes := signalbox.changed_routes(v_routes);
    v_routes_with_terms := (select jsonb_object_agg(key, value) from jsonb_each(v_routes) where value ?| '{fallback,resolved_by}');
    v_routed_events := array(select distinct event_name from signalbox.event_subscriptions where kind <> 'wait');
    perform signalbox.lock_to_define('dispatch');

    begin
        v_fields_before := (select jsonb_object_agg(name, signalbox.fields_of(name)) from unnest(v_routed_events) name);
        for v_name, v_item in select * from jsonb_each(p_compiled -> 'events') loop
            v_at := v_item ->> 'at';
            perform signalbox.store_event_definition(v_name, v_item, 'file');
        end loop;
        v_at := '/events';
        perform signalbox.require_fields_kept(name, coalesce(in_code -> 'fields', '{}')), signalbox.store_about(name, in_code -> 'about')
        from signalbox.event_definitions where origin = 'file' and not p_compiled -> 'events' ? name;
        update signalbox.event_definitions
        set origin = 'code', schema = in_code -> 'schema', fields = in_code -> 'fields',
            dedupe_window = (in_code ->> 'dedupe_window')::interval, retention = (in_code ->> 'retention')::interval
        where origin = 'file' and in_code is not null and not p_compiled -> 'events' ? name;
        delete from signalbox.event_definitions where origin = 'file' and not p_compiled -> 'events' ? name;
        v_changed_routes := v_changed_routes || array(
            select route::text from signalbox.event_subscriptions
            where kind <> 'wait' and kind = 'route'
              and event_name = any (array(select key from jsonb_each(v_fields_before) where value <> signalbox.fields_of(key))));
        perform signalbox.unsubscribe(array(
            select id from signalbox.event_subscriptions
            where kind <> 'wait' and (route in (select unnest(v_changed_routes)) or task_id in (select id from signalbox.tasks where origin = 'file'))));
        perform signalbox.recompile_subscriptions('{task}');

        for v_name, v_item in select * from jsonb_each(v_changed_channels) loop
            v_at := v_item ->> 'at';
            perform signalbox.store_channel(v_name, v_item);
        end loop;
        v_at := '/channels';
        perform signalbox.remove_channels(v_removed_channels);

        for v_name, v_item in select distinct name, v_routes -> name from unnest(v_changed_routes) name where v_routes ? name order by 1 loop
            v_at := (v_item ->> 'at') || '/filter';
            perform signalbox.subscribe('route', event_name, v_item -> 'filter', null, v_name,
                array(select id from signalbox.channels where name = any (array(select jsonb_array_elements_text(v_item -> 'to')))),
                v_item ->> 'message', v_item -> 'noise')
            from jsonb_array_elements_text('[]'::jsonb || (v_item -> 'event')) event_name;
        end loop;
        v_at := '/routes';
        perform signalbox.shorten_windows(), signalbox.store_route_terms(v_routes_with_terms);

        for v_name, v_item in select * from jsonb_each(p_compiled -> 'workflows') loop
            v_at := (v_item ->> 'at') || '/filter';
            v_task_id := signalbox.store_task(v_name, v_item, 'file');
            with added as (
                insert into signalbox.workflow_versions (task_id, workflow)
                select id, v_item -> 'workflow' from signalbox.tasks t
                where id = v_task_id
                  and (select workflow from signalbox.workflow_versions where id = t.version_id) is distinct from v_item -> 'workflow'
                returning id
            )
            update signalbox.tasks t set version_id = added.id from added where t.id = v_task_id;
        end loop;
        v_at := '/workflows';
        with removed as (
            update signalbox.tasks set removed = true where origin = 'file' and not removed and not p_compiled -> 'workflows' ? name returning id
        )
        select array(select id from removed) into v_removed;
        perform signalbox.require_invoked_tasks(v_removed);

        v_at := '/schedules';
        perform signalbox.store_schedules(coalesce(p_compiled -> 'schedules', '{}'));

        -- The parts of the waits' filters that hold no placeholder.
        for v_item in select * from jsonb_array_elements(p_compiled -> 'wait_filters') loop
            v_at := v_item ->> 'at';
            perform signalbox.field_predicate(f.key, d.fields -> f.key, f.value)
            from jsonb_each(v_item -> 'filter') f, signalbox.event_definitions d where d.name = v_item ->> 'event';
        end loop;
    exception when sqlstate 'SB400' or sqlstate 'SB409' then
        get stacked diagnostics v_column = column_name;
        raise using message = sqlerrm, errcode = 'SB400', column = concat(v_at, '/' || nullif(v_column, ''));
    end;

    delete from signalbox.sources;
    insert into signalbox.sources select key, value ->> 'kind', value -> 'settings' from jsonb_each(p_compiled -> 'sources');
    update signalbox.catalog set generation = generation + 1, retention = (p_compiled ->> 'retention')::interval;
    update signalbox.workflow_versions set revision = (select max(revision) from signalbox.definition_revisions) where id > v_last_version;
    perform signalbox.begin_lineage(), signalbox.wake_workers();
end
$$;
