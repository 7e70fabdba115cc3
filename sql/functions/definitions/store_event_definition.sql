-- Adds or changes an event definition ({schema, fields, about, dedupe_window, retention}). Needs the matcher lock.
-- The file and C++ may both define an event, but only alike. The file then owns it, and the program's
-- windows and `about` count where the file gives none.
create or replace function signalbox.store_event_definition(p_name text, p_event jsonb, p_origin text) returns void
language plpgsql volatile as $$
declare
    v_old signalbox.event_definitions;
begin
    perform signalbox.check_emit(p_name, '{}', null, null);
    select * into v_old from signalbox.event_definitions where name = p_name;
    if v_old.origin <> p_origin then
        if v_old.origin = 'engine' or (v_old.schema, v_old.fields) is distinct from (p_event -> 'schema', p_event -> 'fields') then
            raise 'the event % is defined differently by %', p_name,
                case v_old.origin when 'file' then 'the definitions file' when 'code' then 'a C++ program' else 'the engine' end
                using errcode = 'SB409';
        elsif p_origin = 'code' then
            update signalbox.event_definitions
            set in_code = p_event, dedupe_window = coalesce(dedupe_window, (p_event ->> 'dedupe_window')::interval),
                retention = coalesce(retention, (p_event ->> 'retention')::interval)
            where name = p_name;
            perform signalbox.store_about(p_name, p_event -> 'about') where not exists (select from signalbox.subject_paths where event_name = p_name);
            return;
        end if;
    end if;
    perform signalbox.require_fields_kept(p_name, p_event -> 'fields');
    v_old.in_code := case p_origin when 'code' then p_event else v_old.in_code end;
    insert into signalbox.event_definitions (name, origin, schema, fields, dedupe_window, retention, in_code)
    values (p_name, p_origin, p_event -> 'schema', p_event -> 'fields',
            coalesce(p_event ->> 'dedupe_window', v_old.in_code ->> 'dedupe_window')::interval,
            coalesce(p_event ->> 'retention', v_old.in_code ->> 'retention')::interval, v_old.in_code)
    on conflict (name) do update
    set origin = excluded.origin, schema = excluded.schema, fields = excluded.fields,
        dedupe_window = excluded.dedupe_window, retention = excluded.retention, in_code = excluded.in_code;
    perform signalbox.store_about(p_name, coalesce(p_event -> 'about', v_old.in_code -> 'about'));
end
$$;
