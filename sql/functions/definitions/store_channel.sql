-- Adds, changes or renames a channel ({kind, settings, renamed_from}). Needs the matcher lock.
create or replace function signalbox.store_channel(p_name text, p_channel jsonb) returns void
language plpgsql volatile as $$
declare
    v_other   signalbox.channels;
    v_before  signalbox.channels;
begin
    perform signalbox.check_name('channel', p_name);
    update signalbox.channels set former_names = array_remove(former_names, p_name) || name::text, name = p_name
    where name = p_channel ->> 'renamed_from' and not exists (select from signalbox.channels where name = p_name);

    select * into v_other from signalbox.channels where p_name = any (former_names) or name = p_channel ->> 'renamed_from';
    if v_other.name = p_channel ->> 'renamed_from' then
        raise '% cannot be renamed to %: a channel of that name exists, or did', v_other.name, p_name
            using errcode = 'SB409', column = 'renamed_from';
    elsif exists (select from signalbox.counters where starts_with(metric, 'effects.') and subject = v_other.id::text and value > 0) then
        raise '% was renamed to %, and its effect keys still carry the old name: choose another', p_name, v_other.name
            using errcode = 'SB409';
    end if;
    update signalbox.channels set former_names = array_remove(former_names, p_name) where id = v_other.id;

    select * into v_before from signalbox.channels where name = p_name;
    with stored as (
        insert into signalbox.channels (name, kind, settings) values (p_name, p_channel ->> 'kind', p_channel -> 'settings')
        on conflict (name) do update set kind = excluded.kind, settings = excluded.settings, removed = false
        returning id
    )
    insert into signalbox.channel_states (channel_id)
    select id from stored where not exists (select from signalbox.channel_states where channel_id = id);
    perform signalbox.apply_to_backlog(v_before.id, v_before.settings, p_channel -> 'settings') where v_before.id is not null;
    perform signalbox.try_new_settings(v_before.id) where v_before.settings <> p_channel -> 'settings';
end
$$;
