-- Operator: ends the mute p_id of a channel, or all of its mutes, and returns how many it ended. What they discarded stays so,
-- but for the alerts that are still open.
create or replace function signalbox.unmute_channel(p_channel text, p_note text default null, p_id bigint default null, p_by text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_channel_id integer := signalbox.channel_id(p_channel);
    v_ids        bigint[];
begin
    with ended as (
        -- It stays for the events that were emitted under it and are yet to be dispatched.
        update signalbox.channel_mutes set ended_seq = nextval('signalbox.event_batches'), ends_at = signalbox.now() + interval '1 ms'
        where channel_id = v_channel_id and id = coalesce(p_id, id) and ended_seq is null and ends_at > signalbox.now()
        returning id
    )
    select array(select id from ended order by id) into v_ids;
    update signalbox.muted_alerts set due_at = least(due_at, signalbox.now()) where channel_id = v_channel_id and v_ids <> '{}';
    perform signalbox.wake_workers();
    perform signalbox.audit(p_by, 'unmute_channel', p_channel, p_note, jsonb_build_object('mutes', v_ids)) where v_ids <> '{}';
    return cardinality(v_ids);
end
$$;
