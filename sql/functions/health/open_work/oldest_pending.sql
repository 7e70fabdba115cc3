-- When the first of a channel's pending effects was made whose row says that it waits for this.
create or replace function signalbox.oldest_pending(p_channel_id integer, p_waits_for text) returns timestamptz
language plpgsql stable as $$
begin
    return (select created_at from signalbox.open_effects
            where status = 'pending' and (channel_id, effect_id) > (p_channel_id, 0) and channel_id <= p_channel_id
              and waits_for || '' = p_waits_for
            order by channel_id, effect_id limit 1);
end
$$;
