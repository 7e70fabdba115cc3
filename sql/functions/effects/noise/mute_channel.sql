-- Operator: for p_for from now, what is emitted for the channel is discarded: all, or the events of a name or pattern, or of
-- these the ones that pass a filter. What was emitted before is sent. Returns the mute's id.
create or replace function signalbox.mute_channel(
    p_channel text, p_for interval, p_note text, p_event text default null, p_filter jsonb default null, p_by text default null)
returns bigint
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_now        timestamptz := signalbox.now();
    v_channel_id integer := signalbox.channel_id(p_channel);
    v_id         bigint;
begin
    perform signalbox.check_note(p_note);
    if (p_for > interval '0' and p_for <= interval '90 days') is not true then
        raise 'a mute lasts longer than zero and at most 90 days' using errcode = 'SB400';
    elsif p_filter is not null and p_event is null then
        raise 'a mute''s filter needs an event name' using errcode = 'SB400';
    elsif p_event = '' or p_event ~ '\*.' then
        raise 'a mute''s event is a name, or the start of one with a * at the end' using errcode = 'SB400';
    elsif (select count(*) from signalbox.live_mutes where channel_id = v_channel_id) >= 100 then
        raise '% has 100 mutes, which is the limit', p_channel using errcode = 'SB413';
    end if;

    delete from signalbox.channel_mutes
    where id in (select id from signalbox.channel_mutes where ends_at < least(v_now, signalbox.dispatch_horizon()) for update skip locked);
    insert into signalbox.channel_mutes (channel_id, began_seq, began_at, ends_at, muted_by, note, event_name, filter, predicate)
    values (v_channel_id, nextval('signalbox.event_batches'), v_now, v_now + p_for, coalesce(nullif(p_by, ''), session_user),
            p_note, p_event, p_filter,
            case when p_filter is not null then signalbox.filter_predicate(p_event, signalbox.fields_of(p_event), p_filter) end)
    returning id into v_id;
    perform signalbox.audit(p_by, 'mute_channel', p_channel, p_note,
                            jsonb_strip_nulls(jsonb_build_object('mute', v_id, 'until', v_now + p_for, 'event', p_event))
                            || case when p_filter is null then '{}' else jsonb_build_object('filter', p_filter) end);
    return v_id;
end
$$;
