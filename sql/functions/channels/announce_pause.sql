-- Emits signalbox.channel.paused. p_by is null if the channel paused itself.
create or replace function signalbox.announce_pause(p_channel text, p_reason text, p_by text) returns uuid
language sql volatile as $$
    select signalbox.emit_engine_event('signalbox.channel.paused',
                                       jsonb_build_object('channel', p_channel, 'reason', p_reason, 'by', p_by))
$$;
