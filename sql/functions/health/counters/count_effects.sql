-- Keeps the counters "effects.<status>" equal to the ledger, and adds to "delivered", "ambiguous", "failed" and
-- "unattended.<cause>.<status>", which only grow. The subject is the channel's id.
create or replace function signalbox.count_effects(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
begin
    insert into signalbox.counter_deltas
    select signalbox.now(), m.delta, m.metric, c.channel_id::text
    from (select channel_id, was, status, cause, count(*) as n from unnest(p_changes)
          where status is distinct from was group by 1, 2, 3, 4) c,
         lateral (values ('effects.' || was, -n), ('effects.' || status, n),
                         (case when status in ('delivered', 'ambiguous', 'failed') then status end, n),
                         (case when cause in ('lease', 'forgotten', 'expiry', 'cancel', 'mute')
                               then concat_ws('.', 'unattended', cause, status) end, n)) m(metric, delta)
    where m.metric is not null;
end
$$;
