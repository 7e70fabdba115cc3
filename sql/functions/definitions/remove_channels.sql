-- Marks these channels as removed, and raises if one is still needed. Needs the matcher lock.
create or replace function signalbox.remove_channels(p_names text[]) returns void
language plpgsql volatile as $$
declare
    v_channel signalbox.channels;
    v_open    bigint;
    v_task    text;
begin
    for v_channel in
        update signalbox.channels set removed = true where not removed and name = any (p_names) returning *
    loop
        select count(*) into v_open from signalbox.open_effects where status in ('pending', 'ambiguous') and channel_id = v_channel.id;
        if v_open > 0 then
            raise 'the channel % cannot be removed: it has % pending or ambiguous effects. Settle them first, or give the new name "renamed_from: %"',
                v_channel.name, v_open, v_channel.name using errcode = 'SB409';
        end if;
        if exists (select from signalbox.fallbacks where due_at is not null and v_channel.id = any (channel_ids)) then
            raise 'the channel % cannot be removed: it is the fallback of deliveries that have not arrived yet', v_channel.name using errcode = 'SB409';
        end if;
        select task into v_task from signalbox.live_workflow_steps()
        where coalesce(step ->> 'deliver', step ->> 'call') = any (v_channel.former_names || v_channel.name::text) limit 1;
        if found then
            raise 'the channel % cannot be removed: live executions of % deliver to it. Let them finish, or cancel them',
                v_channel.name, v_task using errcode = 'SB409';
        end if;
    end loop;
end
$$;
