-- Queues the effects of deliver and call steps, and returns their keys in order.
-- A channel's former name works too: an execution keeps the workflow version that it started with.
create or replace function signalbox.queue_step_effects(p_steps signalbox.step_action[]) returns text[]
language plpgsql volatile as $$
declare
    v_now      timestamptz := signalbox.now();
    v_wanted   record;
    v_channel  signalbox.channels;
    v_channels jsonb := '{}';
    v_keys     text[];
begin
    for v_wanted in select name, bool_or(kind = 'call') as is_called from unnest(p_steps) group by name loop
        -- The lock makes an `apply` that removes the channel wait, and then see these effects.
        select * into v_channel from signalbox.channels where (name = v_wanted.name or v_wanted.name = any (former_names)) and not removed for share;
        if not found then
            raise 'there is no channel "%" (defined: %)', left(v_wanted.name, 80),
                coalesce((select string_agg(name, ', ' order by name) from signalbox.channels where not removed), 'none') using errcode = 'SB404';
        elsif v_wanted.is_called and v_channel.kind <> 'webhook' then
            raise 'only a webhook channel can be called, and % is of the kind %', v_wanted.name, v_channel.kind using errcode = 'SB400';
        end if;
        v_channels := v_channels || jsonb_build_object(v_wanted.name, jsonb_build_object(
            'id', v_channel.id, 'name', v_channel.name, 'order_by', v_channel.settings -> 'order_by', 'expires', v_channel.settings -> 'expires',
            'is_shaped', v_channel.settings ? 'order_by' or exists (select from signalbox.live_mutes where channel_id = v_channel.id)));
    end loop;
    perform signalbox.check_payload(value, 'the data'), signalbox.check_payload(to_jsonb(message), 'the message') from unnest(p_steps)
    where pg_column_size(value) >= 512 or octet_length(message) >= 512;

    with scoped as materialized (
        select a.ordinality as n, a.kind, a.step, a.message, a.value, c.*, x.*
        from unnest(p_steps) with ordinality a,
             jsonb_to_record(v_channels -> a.name) c(id integer, name text, order_by text, expires interval, is_shaped boolean),
             lateral (select x.id as execution_id, x.event_id, x.engine_born, (select name from signalbox.tasks where id = x.task_id) as task,
                             case when c.is_shaped then signalbox.execution_scope(x) end as scope
                      from signalbox.execution_log x where x.id = a.execution_id offset 0) x
    ), shaped as materialized (
        select *, case when is_shaped then signalbox.mute_reason(id, scope #>> '{event,name}', scope #> '{event,payload}') end as muted,
               case when is_shaped then signalbox.filled_key(order_by, scope || jsonb_build_object('data', coalesce(value, scope #> '{event,payload}'))) end as order_key
        from scoped
    ), queued as (
        insert into signalbox.effect_ledger (created_at, due_at, channel_id, engine_born, event_id, execution_id, effect_key, step,
                                             message, data, is_call, order_key, expires_at, status, settled_at, settled_by, reason)
        select v_now, case when order_key is null or muted is not null then v_now else 'infinity' end, id, engine_born, event_id, execution_id,
               format('%s:%s:%s/%s', coalesce(event_id, execution_id), name, task, step), step, message, value, kind = 'call', order_key,
               v_now + expires, case when muted is null then 'pending' else 'discarded' end, case when muted is not null then v_now end,
               case when muted is not null then 'mute' end, muted
        from shaped order by n
        returning effect_key
    )
    select array_agg(effect_key) into v_keys from queued;
    return v_keys;
end
$$;
