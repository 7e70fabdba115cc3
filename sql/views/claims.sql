-- The effects that are being sent.
create or replace view signalbox.claims as
select c.effect_id, c.channel_id, c.owner, c.token, c.lease_until
from signalbox.channels_with_work() channel, signalbox.claims_on(channel) c;
