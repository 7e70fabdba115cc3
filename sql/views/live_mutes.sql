-- The mutes that hold now. One that begins in the future was made by a clock that ran ahead, and silences nothing.
create or replace view signalbox.live_mutes as
select * from signalbox.channel_mutes
where ended_seq is null and ends_at > signalbox.statement_time() and began_at < signalbox.statement_time() + interval '1 minute';
