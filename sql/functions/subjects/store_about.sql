-- Sets what the events of a name are about ({kind: keys}). Those that are stored already are left to a worker.
-- Needs the matcher lock.
create or replace function signalbox.store_about(p_name text, p_about jsonb) returns void
language plpgsql volatile as $$
begin
    if nullif(p_about, '{}') is distinct from (select jsonb_object_agg(kind, keys) from signalbox.subject_paths where event_name = p_name) then
        delete from signalbox.subject_paths where event_name = p_name;
        -- With the last [*], a path may end at a list without saying so.
        insert into signalbox.subject_paths select p_name, key, value, signalbox.json_path(value || 'null') from jsonb_each(p_about);
        insert into signalbox.subject_backlog values (p_name, 'infinity', 0)
        on conflict (event_name) do update set before_at = 'infinity';
    end if;
end
$$;
